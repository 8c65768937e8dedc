"""What the built-in games' battles share: dice, geometry, terrain, the log and the tally.

A kernel is `@jitable` functions over records. They run as plain Python when Python calls them,
and are compiled together when a battle is first fought. They cannot allocate: whatever room a
battle needs is made beforehand, which keeps memory flat and spares all reference counting.
"""
