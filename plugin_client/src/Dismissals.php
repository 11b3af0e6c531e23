<?php

declare(strict_types=1);

namespace Retold\Client;

/** What a report page posts when staff dismiss or restore a match. Check the token before passing it on. */
final class Dismissals
{
    /** @param list<mixed> $list The service checks each entry */
    private function __construct(public readonly string $token, public readonly array $list) {}

    /** Null if this is not what a report page sends. */
    public static function posted(string $body): ?self
    {
        $posted = json_decode($body);
        $whole = is_string($posted->token ?? null) && is_array($posted->dismissals ?? null);
        return $whole ? new self($posted->token, $posted->dismissals) : null;
    }
}
