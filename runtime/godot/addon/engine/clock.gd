extends RefCounted
## Game time, which is counted in frames.

const FRAMES_A_SECOND := 60
const NEVER := 1 << 60


## A duration as a whole number of frames. A half goes to the even one, as in Python.
static func frames(seconds: float) -> int:
	var exact := seconds * FRAMES_A_SECOND
	var nearest := roundi(exact)
	if nearest & 1 and absf(exact - nearest) == 0.5:
		return nearest - signi(nearest)
	return nearest
