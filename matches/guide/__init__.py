"""How to play, the champions and the items. Tables are played out by the engine; numbers are the patch's."""
