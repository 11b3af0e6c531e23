<?php

declare(strict_types=1);

namespace Retold\Client;

/** A file to send, and its particulars. Online text goes as a file whose name ends in .html. */
final class Upload
{
    /**
     * @param string $path Where the file is on this machine
     * @param string $name What its owner called it. Only the suffix is sent.
     * @param 'submission'|'source'|'template' $role
     * @param list<string> $authors
     * @param ?int $handedIn Unix time
     * @param bool $bulk Nobody is waiting for it
     */
    public function __construct(
        public readonly string $path,
        public readonly string $name,
        public readonly string $collection,
        public readonly string $role = 'submission',
        public readonly array $authors = [],
        public readonly ?string $work = null,
        public readonly ?int $handedIn = null,
        public readonly bool $bulk = false,
    ) {}

    /** @return array<string, string> */
    public function fields(): array
    {
        return array_filter(
            [
                'collection' => $this->collection,
                'role' => $this->role,
                'authors' => implode(',', $this->authors),
                'work' => (string) $this->work,
                'handed_in' => $this->handedIn === null ? '' : gmdate(DATE_RFC3339, $this->handedIn),
                'bulk' => $this->bulk ? 'true' : '',
            ],
            static fn (string $value): bool => $value !== '',
        );
    }

    public function namelessName(): string
    {
        return 'file' . (preg_match('/\.[a-z0-9]{1,8}$/D', strtolower($this->name), $suffix) ? $suffix[0] : '');
    }
}
