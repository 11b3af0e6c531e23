<?php

declare(strict_types=1);

namespace Retold\Client;

/** A rendered report or overview, ready to be passed on to a browser. */
final class Page
{
    public const TYPES = ['html' => 'text/html', 'pdf' => 'application/pdf', 'csv' => 'text/csv'];

    /** @param 'html'|'pdf'|'csv' $format */
    public function __construct(public readonly string $format, public readonly string $body) {}

    /**
     * HTML is shown in a frame of the host's own page; the other formats are downloaded.
     *
     * @param string $name Of the download, with no suffix
     * @return array<string, string>
     */
    public function headers(string $name): array
    {
        $name = (preg_replace('~[\p{C}/\\\\]+~u', '_', $name) ?: 'report') . ".$this->format";
        $plain = preg_replace('/[^A-Za-z0-9._ -]+/', '_', $name);
        return [
            'Content-Type' => self::TYPES[$this->format] . ($this->format === 'pdf' ? '' : '; charset=utf-8'),
            'Content-Disposition' =>
                $this->format === 'html'
                    ? 'inline'
                    : "attachment; filename=\"$plain\"; filename*=UTF-8''" . rawurlencode($name),
            // The page brings the rest of its policy. This part works only as a header.
            'Content-Security-Policy' => "frame-ancestors 'self'",
            'X-Content-Type-Options' => 'nosniff',
            'Referrer-Policy' => 'same-origin',
            'Cache-Control' => 'private, no-store',
        ];
    }
}
