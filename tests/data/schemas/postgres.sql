CREATE SCHEMA billing;
CREATE TYPE order_status AS ENUM ('open', 'shipped', 'won''t ship');
CREATE DOMAIN percent AS numeric(5, 2) CHECK (VALUE >= 0 AND VALUE <= 40);
CREATE TABLE tenants (id uuid PRIMARY KEY, name text NOT NULL UNIQUE, settings jsonb NOT NULL);
CREATE TABLE users (
    id bigserial PRIMARY KEY,
    tenant_id uuid NOT NULL REFERENCES tenants,
    first_name varchar(6) NOT NULL,
    last_name varchar(30) NOT NULL,
    email varchar(32) NOT NULL CHECK (email ~* '^[a-z0-9.]+@[a-z.]+$' AND email = lower(email)),
    username varchar(12) NOT NULL UNIQUE CHECK (char_length(username) >= 5),
    role varchar(10) NOT NULL CHECK (role IN ('admin', 'member')),
    city text, country text, last_ip inet, avatar bytea NOT NULL, spot point,
    born date CHECK (born <= CURRENT_DATE - interval '30 years'),
    invited_by bigint REFERENCES users CHECK (invited_by <> id),
    is_active boolean NOT NULL,
    UNIQUE (tenant_id, id)
);
CREATE UNIQUE INDEX users_email ON users (lower(email));
COMMENT ON COLUMN users.role IS 'What the user may do; it''s checked.';
CREATE TABLE follows (
    follower_id bigint REFERENCES users, followed_id bigint REFERENCES users,
    PRIMARY KEY (follower_id, followed_id), CHECK (follower_id <> followed_id)
);
CREATE TABLE friends (
    a bigint REFERENCES users, b bigint REFERENCES users, PRIMARY KEY (a, b), CHECK (a < b)
);
CREATE TABLE products (
    tenant_id uuid REFERENCES tenants,
    sku char(8) CHECK (sku ~ '^[A-Z]{3}-\d{4}$'),
    name text NOT NULL CHECK (btrim(name) <> ''),
    price numeric(4, 2) NOT NULL CHECK (price > 0),
    sale_price numeric(4, 2) CHECK (sale_price IS NULL OR sale_price < price),
    rebate percent,
    PRIMARY KEY (tenant_id, sku)
);
CREATE TABLE orders (
    id serial PRIMARY KEY,
    tenant_id uuid NOT NULL REFERENCES tenants,
    user_id bigint NOT NULL,
    status order_status NOT NULL,
    placed_at timestamptz NOT NULL CHECK (placed_at <= now()),
    shipped_at timestamptz CHECK (shipped_at >= placed_at),
    net numeric(8, 2) NOT NULL, tax numeric(8, 2) NOT NULL, gross numeric(9, 2) NOT NULL,
    FOREIGN KEY (tenant_id, user_id) REFERENCES users (tenant_id, id),
    CHECK ((status = 'shipped') = (shipped_at IS NOT NULL)),
    CHECK (gross = net + tax)
);
CREATE TABLE order_lines (
    order_id integer REFERENCES orders, line smallint,
    tenant_id uuid NOT NULL, sku char(8) NOT NULL,
    quantity integer NOT NULL CHECK (quantity BETWEEN 2 AND 6),
    PRIMARY KEY (order_id, line), FOREIGN KEY (tenant_id, sku) REFERENCES products
);
CREATE TABLE billing.notes (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    order_id integer REFERENCES orders, user_id bigint REFERENCES users, "Two Words" text NOT NULL,
    opens time NOT NULL, closes time NOT NULL, pause interval NOT NULL,
    CHECK (num_nonnulls(order_id, user_id) = 1), CHECK (opens < closes)
);
CREATE TABLE stores (id smallint PRIMARY KEY, manager_id integer NOT NULL UNIQUE);
CREATE TABLE staff (id integer PRIMARY KEY, store_id smallint NOT NULL REFERENCES stores DEFERRABLE);
ALTER TABLE stores ADD FOREIGN KEY (manager_id) REFERENCES staff DEFERRABLE;
CREATE VIEW big_orders AS SELECT * FROM orders WHERE gross > 100;
CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN CREATE TABLE never (id int); RETURN NEW; END; $$;
CREATE TRIGGER touched BEFORE UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION touch();
