-- name: One user by sorted_by, cold
-- constants: SELECT user_id FROM deliveries GROUP BY 1 ORDER BY hash(user_id) LIMIT 50
SELECT * FROM read_json('deliveries_sorted', sorted_by = 'user_id') WHERE user_id = $1

-- name: Another user by sorted_by, warm
-- after: SELECT * FROM read_json('deliveries_sorted', sorted_by = 'user_id') WHERE user_id = 'u000004'
-- constants: SELECT user_id FROM deliveries GROUP BY 1 ORDER BY hash(user_id) LIMIT 50
SELECT * FROM read_json('deliveries_sorted', sorted_by = 'user_id') WHERE user_id = $1
