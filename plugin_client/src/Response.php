<?php

declare(strict_types=1);

namespace Retold\Client;

/** What a Transport got back. */
final class Response
{
    /** @param string $type The Content-Type header, or '' */
    public function __construct(
        public readonly int $status,
        public readonly string $type,
        public readonly string $body,
    ) {}
}
