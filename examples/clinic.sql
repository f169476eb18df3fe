-- A schema with no rows, for docs/schemas.md.
CREATE TYPE visit_status AS ENUM ('completed', 'booked', 'cancelled');

CREATE TABLE doctors (
    id serial PRIMARY KEY,
    first_name varchar(40) NOT NULL,
    last_name varchar(40) NOT NULL,
    supervisor_id integer REFERENCES doctors
);

CREATE TABLE patients (
    id serial PRIMARY KEY,
    name varchar(80) NOT NULL,
    email varchar(80) NOT NULL UNIQUE,
    city varchar(40),
    country varchar(40),
    birth_date date CHECK (birth_date <= CURRENT_DATE)
);

CREATE TABLE visits (
    id serial PRIMARY KEY,
    patient_id integer NOT NULL REFERENCES patients,
    doctor_id integer NOT NULL REFERENCES doctors,
    status visit_status NOT NULL,
    starts_at timestamp NOT NULL,
    ends_at timestamp NOT NULL CHECK (ends_at > starts_at),
    fee numeric(6, 2) CHECK (fee BETWEEN 20 AND 300)
);

CREATE VIEW open_visits AS SELECT * FROM visits WHERE status = 'booked';
