services:
  mockiverse:
    build: .
    ports:
      - "127.0.0.1:8000:8000"
    environment:
      # Other services in this file reach the server by this name.
      MOCKIVERSE_ALLOWED_HOSTS: mockiverse
      MOCKIVERSE_TOKEN: ${MOCKIVERSE_TOKEN:-}
    volumes: &volumes
      - home:/data
      # A reader of a SQLite log writes to its index, so the viewer's mount is not read-only either.
      - traces:/data/traces
    # Longer than a server takes to drain, which is its query timeout and 5 s more.
    stop_grace_period: &time_to_drain 40s
    restart: unless-stopped

  viewer:
    build: .
    command: ["view"]
    ports:
      - "127.0.0.1:8001:8001"
    environment: &viewer
      MOCKIVERSE_VIEW_HOST: 0.0.0.0
      # Unless this is set, `docker compose logs viewer` shows a new one at each start.
      MOCKIVERSE_VIEW_TOKEN: ${MOCKIVERSE_VIEW_TOKEN:-}
      # The port that the image's health check asks.
      MOCKIVERSE_PORT: "8001"
    volumes: *volumes
    depends_on:
      mockiverse:
        condition: service_healthy
    restart: unless-stopped

  # The profile `replicas`: two servers behind nginx, on one PostgreSQL. See docs/replicas.md.
  nginx:
    profiles: [replicas]
    image: nginx:stable
    ports:
      - "127.0.0.1:8080:8000"
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
    # It ends the requests that the replicas are serving.
    stop_grace_period: *time_to_drain
    ulimits:
      nofile: 65536
    depends_on:
      replica-1: &healthy
        condition: service_healthy
      replica-2: *healthy
    restart: unless-stopped

  replica-1: &replica
    profiles: [replicas]
    build: .
    environment:
      <<: &store
        MOCKIVERSE_TRACE_STORE: postgresql://mockiverse@postgres/mockiverse
        PGPASSWORD: ${MOCKIVERSE_POSTGRES_PASSWORD:-}
      MOCKIVERSE_ALLOWED_HOSTS: nginx
      MOCKIVERSE_TOKEN: ${MOCKIVERSE_TOKEN:-}
      MOCKIVERSE_WORKERS: ${MOCKIVERSE_WORKERS:-1}
    volumes:
      - home:/data
    depends_on:
      postgres: *healthy
    stop_grace_period: *time_to_drain
    restart: unless-stopped

  replica-2: *replica

  replicas-viewer:
    <<: *replica
    command: ["view"]
    ports:
      - "127.0.0.1:8081:8001"
    environment:
      <<: [*store, *viewer]

  postgres:
    profiles: [replicas]
    image: postgres:15
    command: ["postgres", "-c", "config_file=/etc/postgresql/postgresql.conf"]
    environment:
      POSTGRES_USER: mockiverse
      # It does not start without one.
      POSTGRES_PASSWORD: ${MOCKIVERSE_POSTGRES_PASSWORD:-}
    volumes:
      - ./deploy/postgresql.conf:/etc/postgresql/postgresql.conf:ro
      - postgres:/var/lib/postgresql/data
    shm_size: 256mb
    healthcheck:
      # Over TCP, which stays closed while the image sets up a new database.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=mockiverse"]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  home:
  postgres:
  traces:
