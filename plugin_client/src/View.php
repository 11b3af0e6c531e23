<?php

declare(strict_types=1);

namespace Retold\Client;

/** Who a rendered page is for, and what the host knows that the service does not. */
final class View
{
    /**
     * @param 'html'|'pdf'|'csv' $format
     * @param 'staff'|'author' $audience
     * @param array<string, string> $labels What to call documents and dismissers, by id
     * @param array<string, string> $links The address of each document's report, by id
     */
    public function __construct(
        public readonly string $format = 'html',
        public readonly string $audience = 'staff',
        public readonly string $language = 'en',
        public readonly string $title = '',
        public readonly array $labels = [],
        public readonly array $links = [],
        public readonly ?string $dismissUrl = null,
        public readonly ?string $dismissToken = null,
    ) {}

    /** @return array<string, mixed> */
    public function body(): array
    {
        return [
            'format' => $this->format,
            'audience' => $this->audience,
            'language' => strtr($this->language, '_@', '--'),
            // The service refuses a longer title, and a long name must not cost anyone their report.
            'title' => preg_replace('/^(.{999}).{2,}$/suD', '$1…', $this->title) ?? '',
            'labels' => (object) $this->labels,
            'links' => (object) $this->links,
            'dismiss_url' => $this->dismissUrl,
            'dismiss_token' => $this->dismissToken,
        ];
    }
}
