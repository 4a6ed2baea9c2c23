"""What changed between two versions of a project, in words. It has no widgets."""
