def beside_slow_calls(b):
    return []
