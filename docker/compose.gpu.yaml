# Goes on top of compose.yaml.
services:
  retold:
    image: retold-gpu
    build:
      dockerfile: docker/Dockerfile.gpu
    volumes: ["models:/models"]
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: 1, capabilities: [gpu]}

volumes:
  models:
