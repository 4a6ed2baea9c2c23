"""Turns what a running BehaviorTree.CPP program reports, live or in a log, into a trace."""

LOG_SUFFIX = ".btlog"
