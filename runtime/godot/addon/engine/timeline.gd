extends RefCounted
## The frame that a runner has reached and where its events go, which its keys share.

const SkulkSink = preload("sink.gd")

var frame := 0
var sink: SkulkSink
