<?php

declare(strict_types=1);

namespace Retold\Client;

/** The service's API for one tenant. Every call may throw a ServiceError, and every write can be repeated. */
final class Client
{
    /** The service's limit. It hangs up on a larger upload, which would look like an outage. */
    public const MAX_BYTES = 100 * 1024 * 1024;

    /** Longer suits a busy service; shorter frees the waiting page or task sooner. */
    private const CALL_SECONDS = 20;
    /** The same, for the PDF of a thesis or the erasure of a whole collection. */
    private const LONG_SECONDS = 120;
    /** An upload gets one more second for each such part of it. */
    private const SLOWEST_BYTES_A_SECOND = 500_000;

    public function __construct(
        private readonly Transport $transport,
        private readonly string $address,
        #[\SensitiveParameter] private readonly string $key,
    ) {}

    /** http or https, a host, and perhaps a port and a path. */
    public static function isAddress(string $address): bool
    {
        return preg_match('~^https?://([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?(/[\w./%\~-]*)?$~iD', $address) === 1;
    }

    public static function isKey(#[\SensitiveParameter] string $key): bool
    {
        return preg_match('/^[\x21-\x7e]+$/D', $key) === 1;
    }

    /** @return array<string, mixed> Has version, tenant, worker, accepting, shared, methods, limits and documents */
    public function info(): array
    {
        return $this->json($this->send('GET', 'info'), 'tenant');
    }

    /** @param array<string, mixed> $settings From Settings::parse() */
    public function putCollection(string $id, array $settings): void
    {
        $this->json($this->send('PUT', self::path('collections', $id), $settings), 'settings');
    }

    /** @return array<string, mixed> Has settings, documents and settled */
    public function collection(string $id): array
    {
        return $this->json($this->send('GET', self::path('collections', $id)), 'settings');
    }

    public function share(bool $shared): void
    {
        $this->json($this->send('PUT', 'sharing', ['shared' => $shared]), 'shared');
    }

    public function putDocument(string $id, Upload $upload): Document
    {
        clearstatcache(true, $upload->path);
        if (!is_file($upload->path) || !is_readable($upload->path)) {
            throw new ServiceError(ServiceError::FILE_MISSING, "The file is missing from the site's storage.", false);
        }
        $bytes = (int) filesize($upload->path);
        if ($bytes > self::MAX_BYTES) {
            $message = 'The file is larger than the limit of ' . (self::MAX_BYTES >> 20) . ' MB.';
            throw new ServiceError(ServiceError::TOO_LARGE, $message, false);
        }
        return $this->state(
            $this->transport->send(
                new Request(
                    'PUT',
                    $this->url(self::path('documents', $id)),
                    $this->headers(),
                    self::CALL_SECONDS + intdiv($bytes, self::SLOWEST_BYTES_A_SECOND),
                    fields: $upload->fields(),
                    file: $upload->path,
                    filename: $upload->namelessName(),
                ),
            ),
        );
    }

    public function document(string $id): Document
    {
        return $this->state($this->send('GET', self::path('documents', $id)));
    }

    /** Checks it again, or retries a failure. */
    public function check(string $id): Document
    {
        return $this->state($this->send('POST', self::path('documents', $id) . '/check', []));
    }

    /**
     * Reads the feed to its end, a page at a time. Store each key once its page is dealt with, and pass it next time.
     *
     * @return \Generator<int, array<string, ?Document>> Documents by id. Null is one that was erased.
     */
    public function feed(int $after): \Generator
    {
        do {
            $page = $this->json($this->send('GET', "changes?after=$after"), 'changes', 'next', 'more');
            $documents = [];
            foreach ($page['changes'] as $change) {
                $documents[$change['id']] = $change['document'] === null ? null : Document::from($change['document']);
            }
            $after = $page['next'];
            yield $after => $documents;
        } while ($page['more']);
    }

    /** @return array<string, mixed> */
    public function report(string $id, string $audience = 'staff'): array
    {
        $path = self::path('documents', $id) . '/report?audience=' . rawurlencode($audience);
        return $this->json($this->send('GET', $path, seconds: self::LONG_SECONDS), 'matches', 'sources', 'dismissals');
    }

    /**
     * The ids that a report shows beside its own, and that so need labels.
     *
     * @return array{sources: list<string>, dismissers: list<string>}
     */
    public function mentioned(string $id): array
    {
        $report = $this->report($id);
        $distinct = static fn (array $rows, string $field): array => array_values(
            array_unique(array_filter(array_column($rows, $field), 'is_string')),
        );
        return [
            'sources' => $distinct([...$report['sources'], ...$report['matches'], ...$report['dismissals']], 'source'),
            'dismissers' => $distinct($report['dismissals'], 'by'),
        ];
    }

    public function renderReport(string $id, View $view): Page
    {
        return $this->render(self::path('documents', $id), $view->body());
    }

    /** @param ?list<string> $documents Only these, such as one group's. Null means all. */
    public function renderOverview(string $collection, View $view, ?array $documents = null): Page
    {
        $only = ['documents' => $documents === null ? null : array_values($documents)];
        return $this->render(self::path('collections', $collection), $view->body() + $only);
    }

    /** @param string $by The id of the person who posted them */
    public function dismiss(string $id, string $by, Dismissals $dismissals): Document
    {
        $body = ['by' => $by, 'dismissals' => $dismissals->list];
        return $this->state($this->send('PUT', self::path('documents', $id) . '/dismissals', $body));
    }

    /** @return array<string, mixed> Has documents and dismissals: all that is stored of one person */
    public function author(string $id): array
    {
        return $this->json($this->send('GET', self::path('authors', $id), seconds: self::LONG_SECONDS), 'documents');
    }

    public function eraseDocument(string $id): void
    {
        $this->erase(self::path('documents', $id));
    }

    public function eraseCollection(string $id): void
    {
        $this->erase(self::path('collections', $id));
    }

    public function eraseAuthor(string $id): void
    {
        $this->erase(self::path('authors', $id));
    }

    private function erase(string $path): void
    {
        $response = $this->send('DELETE', $path, seconds: self::LONG_SECONDS);
        if ($response->status !== 204) {
            throw ServiceError::from($response);
        }
    }

    /** @param array<string, mixed> $body */
    private function render(string $path, array $body): Page
    {
        $response = $this->send('POST', "$path/render", $body, self::LONG_SECONDS);
        $format = $body['format'];
        // A proxy's own page, which has no such policy, must not be shown as part of the site.
        $foreign = $format === 'html' && !str_contains($response->body, '<meta http-equiv="Content-Security-Policy"');
        if (
            $response->status !== 200 ||
            $foreign ||
            $response->body === '' ||
            !str_starts_with($response->type, Page::TYPES[$format])
        ) {
            throw ServiceError::from($response);
        }
        return new Page($format, $response->body);
    }

    /** @param ?array<string, mixed> $body */
    private function send(
        string $method,
        string $path,
        ?array $body = null,
        int $seconds = self::CALL_SECONDS,
    ): Response {
        $headers = $this->headers() + ($body === null ? [] : ['Content-Type' => 'application/json']);
        $json = $body === null ? null : json_encode((object) $body, JSON_THROW_ON_ERROR | JSON_INVALID_UTF8_SUBSTITUTE);
        return $this->transport->send(new Request($method, $this->url($path), $headers, $seconds, $json));
    }

    private function url(string $path): string
    {
        if (!self::isAddress($this->address)) {
            throw ServiceError::unreachable('its address is not one that starts with http:// or https://.');
        }
        return rtrim($this->address, '/') . "/v1/$path";
    }

    /** @return array<string, string> */
    private function headers(): array
    {
        if (!self::isKey($this->key)) {
            throw new ServiceError(
                ServiceError::BAD_KEY,
                'The key is missing, or holds a character that no key has.',
                true,
            );
        }
        return ['Authorization' => "Bearer $this->key"];
    }

    /** @return array<string, mixed> */
    private function json(Response $response, string ...$fields): array
    {
        $said = intdiv($response->status, 100) === 2 ? json_decode($response->body, true) : null;
        if (!is_array($said) || array_diff($fields, array_keys($said))) {
            throw ServiceError::from($response);
        }
        return $said;
    }

    private function state(Response $response): Document
    {
        return Document::from($this->json($response));
    }

    private static function path(string $kind, string $id): string
    {
        return "$kind/" . rawurlencode($id);
    }
}
