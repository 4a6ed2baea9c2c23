"""The built-in names that a project's own Python cannot take.

Every other built-in gives way to a project's own of the same name, since the project may have had it first.
So never add a name here.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NODE_TYPES = _words("""
Afterwards Assign CanSee CanUse Check Claim ClearKeys Commit Cooldown Dodge Fire Flee ForEach ForceFailure
ForceSuccess HasPath HoldFocus HoldKey InCone Invert IsNear Jump KeepDistance KeyTest LookAround Loop
LoopWhile MakeNoise MoveDirectly MoveTo NextWaypoint OnTrigger Parallel Placeholder PlaceholderBranch
RandomSelector Recover Reload RunQuery RunSubtree Score Selector Sequence SetGait SetKey SimpleParallel Slot
SpotWeapon Stub StubService TellTeam TimeLimit TrackDistance TurnTo Unless UpdateKeys UseAbility
UtilitySelector Wait WaitFor Wander Weight While
""")
FUNCTION_NAMES = _words("""
abs append bearing can_reach ceil clamp clear_line distance facing floor has_patrol has_tag health
health_share in_zone len light max min near nearest_floor number_of offset point position predict random
round sqrt time towards velocity without x y
""")
COMMANDS = _words("""
Aim Arrive Consume Discard EditAssets Equip GiveOrder GoTo Jump Kill Learn MakeNoise Possess Reload Remove
SetBar SetGait SetThingKey SetTiles Spawn SpawnItem Steer Sustain Teleport Unequip Use UseThing WriteKey
""")
QUERY_STEPS = _words("""
cone cover direction distance donut entities grid line_of_sight overlap path_length random ring unclaimed
""")
# Fields of archetypes, placed agents and project.json, and the stimuli that scenarios name.
SECTIONS = _words("""
abilities aim_error air_jumps archetype at attitudes carries collects colour creature credits crouch_pace
damage description extends facing felt forgot format health heard hearing hovers id include jump_height keys
look lost mantle_height memory mounted music name noise_sounds opens_doors orders parted patrol player
predicted prediction radius reports rpg saw shuts_doors sight slots sounds speed sprint_noise sprint_pace
start_level suspicion tags team tense_music told touch touched tree turn_rate wall_jump
""")
