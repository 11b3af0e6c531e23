name: retold

services:
  retold:
    image: retold
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # A port that Docker publishes on every address gets past the host's firewall.
    ports: ["127.0.0.1:8600:8600"]
    volumes: ["data:/data"]
    init: true
    restart: unless-stopped
    stop_grace_period: 15s
    read_only: true
    tmpfs: ["/tmp"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
