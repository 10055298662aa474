"""How a link spells a value, and how a slider steps through one."""
