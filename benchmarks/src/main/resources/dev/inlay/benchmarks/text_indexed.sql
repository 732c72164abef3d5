-- name: One user by index, cold
-- constants: SELECT user_id FROM deliveries GROUP BY 1 ORDER BY hash(user_id) LIMIT 50
SELECT * FROM deliveries WHERE user_id = $1

-- name: Another user by index, warm
-- after: SELECT * FROM deliveries WHERE user_id = 'u000004'
-- constants: SELECT user_id FROM deliveries GROUP BY 1 ORDER BY hash(user_id) LIMIT 50
SELECT * FROM deliveries WHERE user_id = $1
