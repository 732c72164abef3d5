-- name: One trace, cold
-- constants: SELECT trace_id FROM deliveries ORDER BY hash(trace_id) LIMIT 50
SELECT * FROM deliveries WHERE trace_id = $1

-- name: Another trace, warm
-- after: SELECT * FROM deliveries WHERE trace_id = '8'
-- constants: SELECT trace_id FROM deliveries ORDER BY hash(trace_id) LIMIT 50
SELECT * FROM deliveries WHERE trace_id = $1
