extends RefCounted
## Collision shapes as seen from above. An outline is a solid polygon, or with two points a thin
## wall. In 3D it is where the shape is cut by a level plane.

const _CIRCLES_CORNERS := 16
# Points that are nearer than this are one.
const _GRAIN := 0.001


static func of_flat(shape: Shape2D, place: Transform2D) -> Array:
	var points := PackedVector2Array()
	if shape is ConcavePolygonShape2D:
		var ends: PackedVector2Array = place * shape.segments
		return range(0, ends.size() - 1, 2).map(
			func(at: int) -> Variant: return ends.slice(at, at + 2)
		)
	if shape is ConvexPolygonShape2D:
		points = shape.points
	elif shape is SegmentShape2D:
		points = [shape.a, shape.b]
	elif shape is RectangleShape2D:
		points = corners_of(shape.get_rect())
	elif shape is CircleShape2D or shape is CapsuleShape2D:
		var stretch: float = shape.get_rect().size.y / 2 - shape.radius
		for corner in _CIRCLES_CORNERS:
			var rim := Vector2.from_angle(TAU * (corner + 0.5) / _CIRCLES_CORNERS)
			points.append(rim * shape.radius + Vector2(0, signf(rim.y) * stretch))
	return [place * points] if points else []


static func of_solid(shape: Shape3D, place: Transform3D, level: float) -> Array:
	if shape is ConcavePolygonShape3D:
		return _cut_faces(place * shape.get_faces(), level)
	if shape is HeightMapShape3D:
		return _cut_faces(_faces_across(shape, place, level), level)
	if shape is WorldBoundaryShape3D or shape is SeparationRayShape3D:
		return []
	var edges: PackedVector3Array = place * shape.get_debug_mesh().surface_get_arrays(0)[0]
	var points := PackedVector2Array()
	for at in range(0, edges.size() - 1, 2):
		points.append_array(_crossing(edges[at], edges[at + 1], level))
	if points and not (shape is BoxShape3D or shape is ConvexPolygonShape3D):
		points.clear()  # A round shape has too few edges for a cut through them to show its form.
		for corner in edges:
			points.append(Vector2(corner.x, corner.z))
	return [_without_straight_corners(Geometry2D.convex_hull(points).slice(1))] if points else []


static func corners_of(box: Rect2) -> PackedVector2Array:
	var end := box.end
	return [box.position, Vector2(end.x, box.position.y), end, Vector2(box.position.x, end.y)]


## With rectangles that share a whole side made one, so that a map's wall is not drawn cell by cell.
static func joined(outlines: Array) -> Array:
	var others := []
	var boxes := []
	for outline: PackedVector2Array in outlines:
		var box := Rect2(outline[0], Vector2.ZERO)
		for corner in outline:
			box = box.expand(corner)
		if box.has_area() and is_equal_approx(absf(_area_of(outline)), box.get_area()):
			boxes.append(box)
		else:
			others.append(outline)
	return others + _joined_along(_joined_along(boxes, 0), 1).map(corners_of)


static func _joined_along(boxes: Array, axis: int) -> Array:
	var rows := {}
	for box: Rect2 in boxes:
		var across := Vector2(box.position[1 - axis], box.size[1 - axis])
		rows.get_or_add(_grain_of(across), []).append([box.position[axis], box])
	var found := []
	for row: Array in rows.values():
		row.sort()
		found.append(row[0][1])
		for next: Array in row.slice(1):
			if next[0] <= found[-1].end[axis] + _GRAIN:
				found[-1] = found[-1].merge(next[1])
			else:
				found.append(next[1])
	return found


# A loop is solid if its faces look outwards, and it has no room inside it.
static func _cut_faces(faces: PackedVector3Array, level: float) -> Array:
	var lines := _chained(_cuts_in(faces, level))
	var rooms := lines.filter(func(line: PackedVector2Array) -> bool: return _winding(line) < 0)
	var outlines := []
	for line: PackedVector2Array in lines:
		var holds := func(room: Variant) -> bool:
			return Geometry2D.is_point_in_polygon(room[0], line)
		if _winding(line) > 0 and not rooms.any(holds):
			outlines.append(_without_straight_corners(line.slice(1)))
			continue
		var start := 0
		for at in range(1, line.size()):
			if at + 1 == line.size() or not _is_straight(line[start], line[at], line[at + 1]):
				outlines.append(PackedVector2Array([line[start], line[at]]))
				start = at
	return outlines


# By where each starts. It runs so that its face looks to its `orthogonal` side.
static func _cuts_in(faces: PackedVector3Array, level: float) -> Dictionary:
	var cuts := {}
	for at in range(0, faces.size() - 2, 3):
		var a := faces[at]
		var b := faces[at + 1]
		var c := faces[at + 2]
		if (a.y > level) == (b.y > level) and (a.y > level) == (c.y > level):
			continue
		var ends := _crossing(a, b, level) + _crossing(b, c, level) + _crossing(c, a, level)
		var normal := Plane(a, b, c).normal
		if (ends[1] - ends[0]).orthogonal().dot(Vector2(normal.x, normal.z)) < 0:
			ends.reverse()
		if _grain_of(ends[0]) != _grain_of(ends[1]):
			cuts.get_or_add(_grain_of(ends[0]), []).append(ends)
	return cuts


static func _chained(cuts: Dictionary) -> Array:
	var lines := []
	for start: Vector2i in cuts:
		while cuts[start]:
			var line: PackedVector2Array = cuts[start].pop_back()
			while _grain_of(line[-1]) != start and cuts.get(_grain_of(line[-1])):
				line.append(cuts[_grain_of(line[-1])].pop_back()[1])
			lines.append(line)
	return lines


# The triangles of those of its squares that may reach across the level.
static func _faces_across(
	map: HeightMapShape3D, place: Transform3D, level: float
) -> PackedVector3Array:
	var faces := PackedVector3Array()
	var heights := map.map_data
	var width := map.map_width
	var corners := PackedVector3Array()
	for at in heights.size():
		var row := floori(float(at) / width)
		corners.append(Vector3(at % width, heights[at], row))
	corners = place.translated_local(Vector3(1 - width, 0, 1 - map.map_depth) / 2) * corners
	for at in corners.size() - width:
		var is_above := corners[at].y > level
		if (
			(at + 1) % width
			and (
				(corners[at + 1].y > level) != is_above
				or (corners[at + width].y > level) != is_above
				or (corners[at + width + 1].y > level) != is_above
			)
		):
			for step: int in [0, 1, width, 1, width + 1, width]:
				faces.append(corners[at + step])
	return faces


# One point, or none.
static func _crossing(a: Vector3, b: Vector3, level: float) -> PackedVector2Array:
	if (a.y > level) == (b.y > level):
		return []
	var at := a.lerp(b, (level - a.y) / (b.y - a.y))
	return [Vector2(at.x, at.z)]


static func _without_straight_corners(loop: PackedVector2Array) -> PackedVector2Array:
	var corners := PackedVector2Array()
	for at in loop.size():
		var before := corners[-1] if corners else loop[-1]
		if not _is_straight(before, loop[at], loop[(at + 1) % loop.size()]):
			corners.append(loop[at])
	return corners if corners.size() > 2 else loop


static func _is_straight(a: Vector2, b: Vector2, c: Vector2) -> bool:
	return Geometry2D.get_closest_point_to_segment(b, a, c).distance_to(b) < _GRAIN


# It is 0 for a line that is not a loop.
static func _winding(line: PackedVector2Array) -> float:
	return _area_of(line) if _grain_of(line[0]) == _grain_of(line[-1]) else 0.0


static func _area_of(loop: PackedVector2Array) -> float:
	var twice := 0.0
	for at in loop.size():
		twice += (loop[at - 1] - loop[0]).cross(loop[at] - loop[0])
	return twice / 2


static func _grain_of(point: Vector2) -> Vector2i:
	return Vector2i((point / _GRAIN).round())
