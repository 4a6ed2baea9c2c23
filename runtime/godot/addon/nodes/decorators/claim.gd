extends "../../engine/condition.gd"
## Lets its node run only if fewer than `capacity` other agents hold the claim, and then holds it.

const SkulkGeometry = preload("../../expressions/geometry.gd")

var group := ""
var scope := "team"
## A point, an actor or null.
var spot: Variant
var capacity := 1
var radius := 0.5
## Holds [agent, address, spot] for each claim in the group.
var claims: SkulkKey


func check() -> bool:
	if spot == null and plan.is_bound(&"spot"):
		return false
	var rivals := {}
	for claim: Array in claims.stored:
		if claim[0] != mind.id and _is_mine(claim[2]):
			rivals[claim[0]] = true
	return rivals.size() < capacity


func begin() -> void:
	mind.effects += 1
	claims.value = claims.stored + [[mind.id, plan.address, spot]]


func end() -> void:
	claims.value = claims.stored.filter(_is_another)


func _is_another(claim: Array) -> bool:
	return claim[0] != mind.id or claim[1] != plan.address


func _is_mine(other: Variant) -> bool:
	if SkulkValues.same(other, spot):
		return true
	return other is Array and spot is Array and SkulkGeometry.distance(other, spot) < radius
