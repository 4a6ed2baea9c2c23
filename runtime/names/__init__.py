"""Where a project's files name assets, keys and ids, and how a rename is followed through them."""
