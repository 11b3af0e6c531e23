<?php

declare(strict_types=1);

namespace Retold\Client;

/** A call that failed. Its message never holds the key, or a page from something that is not the service. */
final class ServiceError extends \RuntimeException
{
    /** No connection, or no answer in time. */
    public const UNREACHABLE = 'unreachable';
    /** An empty body, a web page, a redirect: whatever answered was not the service. */
    public const BAD_ANSWER = 'bad_answer';
    public const BAD_KEY = 'bad_key';
    public const TOO_LARGE = 'too_large';
    public const FILE_MISSING = 'file_missing';

    /** Below 500, these pass with time or when somebody mends the address or the key. */
    private const PASSING = [self::BAD_KEY, 'not_found', 'wrong_method', 'not_checked_yet'];

    /**
     * @param string $reason One of the constants, or another of the service's codes
     * @param bool $temporary True means try again later. False means that the same call will fail for good.
     */
    public function __construct(public readonly string $reason, string $message, public readonly bool $temporary)
    {
        parent::__construct($message);
    }

    public static function unreachable(string $cause): self
    {
        return new self(self::UNREACHABLE, "The service did not answer: $cause", true);
    }

    public static function badAnswer(int $status): self
    {
        return new self(self::BAD_ANSWER, "Something other than the service answered, with status $status.", true);
    }

    public static function from(Response $response): self
    {
        $said = json_decode($response->body, true);
        if ($response->status >= 400 && is_string($said['code'] ?? null) && is_string($said['message'] ?? null)) {
            $temporary =
                $response->status >= 500 || $response->status === 429 || in_array($said['code'], self::PASSING, true);
            return new self(substr($said['code'], 0, 64), $said['message'], $temporary);
        }
        if ($response->status === 413) {
            return new self(self::TOO_LARGE, 'The file is larger than a proxy before the service allows.', false);
        }
        return self::badAnswer($response->status);
    }
}
