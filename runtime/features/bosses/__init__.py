"""Bosses: agents whose health is split into phases, which their trees and a bar on the HUD follow."""
