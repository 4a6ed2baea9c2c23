"""What each feature adds to the studio. A folder counts only if `runtime/features` has one of its name.

These are found by name, with `declared(module, NAME, package="studio.features")`:

- `cli.COMMANDS`: its commands of `skulk`, as functions for typer. Each imports what it needs when it is run.
- `panels.PAGES`: its pages in the debugger (`studio.panels.page`).
- `forms.FORMS` and `forms.ROWS`: its forms, and its rows in others (`studio.inspector.declarations`).
- `forms.TABLE_NOTES`: a clause on what its tables hold, for a table's form.
- `editor`: its `AssetEditor`, with that editor's menu items and its layer in the world view.
- `world_view`: its `WorldPlugin`, with its switches, tools, marks and handles.
"""
