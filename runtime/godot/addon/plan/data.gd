extends RefCounted
## Reads exported values. Godot's JSON makes every number a float, and can misround it.

## The latest format of exported files that this add-on reads.
const FORMAT := 1


static func value_of(data: Variant) -> Variant:
	if data is float:
		return int(data)
	if data is Array:
		var items: Array = data.map(value_of)
		items.make_read_only()
		return items
	if data is not Dictionary:
		return data
	return data.bits.hex_decode().decode_double(0) if data.has("bits") else values_of(data.object)


static func values_of(data: Dictionary) -> Dictionary:
	var values := {}
	for name: String in data:
		values[name] = value_of(data[name])
	return values
