"""What the level tools and commands share: making an edit, and the pictures of stamps."""
