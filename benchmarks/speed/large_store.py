def with_ten_million_records(b):
    return []
