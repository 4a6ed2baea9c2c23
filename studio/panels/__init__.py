"""What every panel is built on: the shared context, actions, and the declarations of features' panels."""
