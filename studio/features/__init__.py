"""What each feature adds to the studio. A folder here is used only if `runtime/features` has one of its name.

The studio finds these modules of a feature by name:

- `panels`: `Editor` and `Page` classes (see `studio.panels.declarations`), with their menu items.
- `forms`: `FORMS` and `SECTIONS`, for the inspector (see `studio.inspector.declarations`).
"""
