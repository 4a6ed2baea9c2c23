"""The client of a BehaviorTree.CPP program's Groot2Publisher."""
