"""The tools that edit the level or poke the run. With none chosen, the pointer selects and drags."""
