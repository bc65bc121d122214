format: 1
dat2m: true
master_index: digests
master_exact_for: "a4af9f7d6999085d"
