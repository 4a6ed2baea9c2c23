"""The senses, one to a file. Each logs its stimulus, and fills the keys that its `writes` names."""
