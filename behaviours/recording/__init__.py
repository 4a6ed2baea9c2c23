"""From a running engine to chunks of a trace: what recording a world and recording a runner share."""
