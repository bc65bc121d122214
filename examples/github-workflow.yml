# Copy this to .github/workflows/cache.yml, and change the three values under env.
name: Cache

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write # for the comment

# An older run of a pull request must not have the last word in its comment.
concurrency:
  group: cache-${{ github.event.pull_request.number || github.sha }}
  cancel-in-progress: true

env:
  TREE: cachesrc
  # Where you keep a Linux build of cachetool, such as a release asset of your own, and its sha256sum.
  CACHETOOL_URL: https://example.com/CHANGE-ME/cachetool
  CACHETOOL_SHA256: CHANGE-ME

defaults:
  run:
    shell: bash

jobs:
  pack:
    runs-on: ubuntu-latest
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      # Nothing is checked out: cachetool reads from git, and fetches the files that the build cache cannot answer for.
      - name: Fetch the commit without its files
        run: |
          git init --quiet
          git remote add origin "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          git config credential.helper "!printf 'username=x-access-token\npassword=%s\n' \"\$GH_TOKEN\" #"
          # A pull request comes as a merge, whose first parent is its base.
          git fetch --quiet --filter=blob:none --depth=2 origin "$GITHUB_SHA"
          git update-ref --no-deref HEAD "$GITHUB_SHA"

      - name: Install cachetool
        run: |
          mkdir -p "$RUNNER_TEMP/bin"
          curl --fail --silent --show-error --location --output "$RUNNER_TEMP/bin/cachetool" "$CACHETOOL_URL"
          echo "$CACHETOOL_SHA256  $RUNNER_TEMP/bin/cachetool" | sha256sum --check
          chmod +x "$RUNNER_TEMP/bin/cachetool"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
          echo "CACHETOOL_BUILD_CACHE=$RUNNER_TEMP/build-cache" >> "$GITHUB_ENV"

      - name: Restore the build cache
        uses: actions/cache@v6
        with:
          path: ${{ runner.temp }}/build-cache
          key: cachetool-${{ github.sha }}
          restore-keys: cachetool-

      - name: Pack
        run: cachetool pack "HEAD:$TREE" "$RUNNER_TEMP/cache"

      - name: Compare with the base
        env:
          PUSHED_OVER: ${{ github.event.before }}
        run: |
          base=HEAD^
          if [ "$GITHUB_EVENT_NAME" = push ]; then
            base=$PUSHED_OVER
            git fetch --quiet --depth=1 origin "$base" || true # a first push has nothing to fetch
          fi
          report=$RUNNER_TEMP/changes.md
          if ! base=$(git rev-parse --quiet --verify --short "$base^{commit}") || ! git rev-parse --quiet --verify "$base:$TREE/cache.yaml"; then
            echo "There is no earlier tree to compare with." > "$report"
          elif cachetool diff "$base:$TREE" "HEAD:$TREE" --format markdown > "$report"; then
            cachetool diff "$base:$TREE" "HEAD:$TREE" --format html > "$RUNNER_TEMP/changes.html"
          else
            # This tree has packed, so the fault is in the base. That must not block the change that mends it.
            echo "The base tree could not be compared. The log says why." > "$report"
          fi
          cat "$report" >> "$GITHUB_STEP_SUMMARY"

      - name: Upload the cache
        uses: actions/upload-artifact@v7
        with:
          name: cache
          path: ${{ runner.temp }}/cache
          compression-level: 0
          retention-days: 14

      - name: Upload the report
        id: report
        uses: actions/upload-artifact@v7
        with:
          path: ${{ runner.temp }}/changes.html
          archive: false
          if-no-files-found: ignore

      - name: Comment on the pull request
        continue-on-error: true # some tokens, such as Dependabot's, may not write
        env:
          HEAD_REPOSITORY: ${{ github.event.pull_request.head.repo.full_name }}
          NUMBER: ${{ github.event.pull_request.number }}
          REPORT_URL: ${{ steps.report.outputs.artifact-url }}
        run: |
          if [ "$HEAD_REPOSITORY" != "$GITHUB_REPOSITORY" ]; then
            exit 0 # a push has no pull request, and a fork may not comment
          fi
          marker="<!-- cachetool -->"
          comment=$RUNNER_TEMP/comment.md
          { echo "$marker"; cat "$RUNNER_TEMP/changes.md"; } > "$comment"
          if [ -n "$REPORT_URL" ]; then
            printf '\n[The whole report, with pictures](%s)\n' "$REPORT_URL" >> "$comment"
          fi
          issues=repos/$GITHUB_REPOSITORY/issues
          ours=".[] | select(.user.login == \"github-actions[bot]\" and (.body | startswith(\"$marker\"))) | .id"
          id=$(gh api "$issues/$NUMBER/comments" --paginate --jq "$ours" | tail -n 1)
          if [ -n "$id" ]; then
            gh api "$issues/comments/$id" --method PATCH --field "body=@$comment" --silent
          elif ! grep -q '^\*\*No changes\*\*' "$comment"; then
            gh api "$issues/$NUMBER/comments" --method POST --field "body=@$comment" --silent
          fi
