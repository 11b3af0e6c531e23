<?php

declare(strict_types=1);

namespace Retold\Client;

/** One call, for a Transport to send. It has a JSON body, or a form with a file, or neither. */
final class Request
{
    /** Longer suits a distant service; shorter gives up sooner on one that is down. */
    public const CONNECT_SECONDS = 5;

    /**
     * @param array<string, string> $headers
     * @param int $seconds For the whole call
     * @param array<string, string> $fields Sent with $file as multipart/form-data
     * @param ?string $file A local path, to be streamed as the part "file" under the name $filename
     */
    public function __construct(
        public readonly string $method,
        public readonly string $url,
        public readonly array $headers,
        public readonly int $seconds,
        public readonly ?string $body = null,
        public readonly array $fields = [],
        public readonly ?string $file = null,
        public readonly ?string $filename = null,
    ) {}
}
