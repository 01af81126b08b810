from corpus.reading.cores import on_all_cores


def test_results_come_in_order_while_items_are_taken_only_a_little_ahead():
    items = iter(range(-10_000, 0))
    results = on_all_cores(abs, items)
    assert [next(results) for _ in range(3)] == [10_000, 9_999, 9_998]
    results.close()
    assert next(items) < -9_000
