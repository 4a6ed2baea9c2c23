"""Choosing, importing and previewing a project's pictures, sheets and sounds."""
