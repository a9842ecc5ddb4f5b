"""Models on disk: the folder, its description, and what it loads into."""
