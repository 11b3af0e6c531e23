<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes;

use PKP\db\DAORegistry;
use PKP\submission\Genre;
use Retold\Client\Settings;

/** What a journal's manager chose, apart from the connection. */
final class Choices
{
    public const MOMENTS = ['submission', 'review', 'hand'];

    /**
     * @param array<string, mixed> $settings Of the collection
     * @param ?list<int> $genres Null is every genre that holds a manuscript
     * @param list<int> $skippedSections Kept this way round, so that a new section is checked
     */
    public function __construct(
        public readonly string $when = 'submission',
        public readonly ?array $genres = null,
        public readonly array $skippedSections = [],
        public readonly bool $share = false,
        private readonly array $settings = [],
    ) {}

    public static function fromJson(?string $json): self
    {
        return new self(...json_decode($json ?? '{}', true));
    }

    public function toJson(): string
    {
        return json_encode(get_object_vars($this));
    }

    /** @return array<string, mixed> */
    public function settings(): array
    {
        return Settings::parse($this->settings);
    }

    /** @return list<int> */
    public function checkedGenres(int $contextId): array
    {
        return $this->genres ?? self::manuscriptGenres($contextId);
    }

    /** @return list<int> Those that are neither dependent nor supplementary */
    public static function manuscriptGenres(int $contextId): array
    {
        $genres = DAORegistry::getDAO('GenreDAO')->getPrimaryByContextId($contextId)->toArray();
        return array_map(static fn (Genre $genre): int => (int) $genre->getId(), $genres);
    }
}
