import sys

print("MemoryError", file=sys.stderr)
print(1 // 0)
