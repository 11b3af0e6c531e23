<?php

declare(strict_types=1);

namespace Retold\Client;

/** A document as the service has it now. */
final class Document
{
    /**
     * @param 'queued'|'checking'|'done'|'failed' $state
     * @param ?float $score From 0 to 1. Null until there is a report, and for a source or a template.
     * @param 'low'|'review'|'high'|null $level
     */
    public function __construct(
        public readonly string $id,
        public readonly string $collection,
        public readonly string $role,
        public readonly string $state,
        public readonly ?float $score,
        public readonly ?string $level,
        public readonly int $reportVersion,
        public readonly string $sha256,
        public readonly ?string $errorCode,
        public readonly ?string $errorMessage,
    ) {}

    /** @throws ServiceError */
    public static function from(mixed $said): self
    {
        try {
            return new self(
                $said['id'] ?? null,
                $said['collection'] ?? null,
                $said['role'] ?? null,
                $said['state'] ?? null,
                $said['score'] ?? null,
                $said['level'] ?? null,
                $said['report_version'] ?? null,
                $said['sha256'] ?? null,
                $said['error']['code'] ?? null,
                $said['error']['message'] ?? null,
            );
        } catch (\TypeError) {
            throw ServiceError::badAnswer(200);
        }
    }
}
