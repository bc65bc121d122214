# Copy this to .github/workflows/cache.yml, and change the three values under env.
name: Cache

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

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
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2 # a pull request is checked out as a merge, whose first parent is its base

      - name: Install cachetool
        run: |
          mkdir -p "$RUNNER_TEMP/bin"
          curl --fail --silent --show-error --location --output "$RUNNER_TEMP/bin/cachetool" "$CACHETOOL_URL"
          echo "$CACHETOOL_SHA256  $RUNNER_TEMP/bin/cachetool" | sha256sum --check
          chmod +x "$RUNNER_TEMP/bin/cachetool"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
          echo "CACHETOOL_BUILD_CACHE=$RUNNER_TEMP/build-cache" >> "$GITHUB_ENV"

      - name: Restore the build cache
        uses: actions/cache@v4
        with:
          path: ${{ runner.temp }}/build-cache
          key: cachetool-${{ github.sha }}
          restore-keys: cachetool-

      - name: Pack
        run: cachetool pack "$TREE" "$RUNNER_TEMP/cache"

      - name: Compare with the base
        env:
          PUSHED_OVER: ${{ github.event.before }}
        run: |
          base=HEAD^
          if [ "$GITHUB_EVENT_NAME" = push ]; then
            base=$PUSHED_OVER
            git fetch --quiet --depth=1 origin "$base" || true # a first push has nothing to fetch
          fi
          if ! base=$(git rev-parse --quiet --verify --short "$base^{commit}") || ! git cat-file -e "$base:$TREE/cache.yaml"; then
            echo "There is no earlier tree to compare with." >> "$GITHUB_STEP_SUMMARY"
          elif cachetool diff "$base:$TREE" "HEAD:$TREE" --format markdown >> "$GITHUB_STEP_SUMMARY"; then
            cachetool diff "$base:$TREE" "HEAD:$TREE" --format html > "$RUNNER_TEMP/changes.html"
          else
            # This tree has packed, so the fault is in the base. That must not block the change that mends it.
            echo "The base tree could not be compared. The log says why." >> "$GITHUB_STEP_SUMMARY"
          fi

      - name: Upload the cache
        uses: actions/upload-artifact@v4
        with:
          name: cache
          path: ${{ runner.temp }}/cache
          compression-level: 0
          retention-days: 14

      - name: Upload the report
        uses: actions/upload-artifact@v4
        with:
          name: changes
          path: ${{ runner.temp }}/changes.html
          if-no-files-found: ignore
