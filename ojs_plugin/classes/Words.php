<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes;

use PKP\facades\Locale;
use PKP\plugins\Hook;

/** The plugin's strings, as plain text. */
final class Words
{
    private const PREFIX = 'plugins.generic.retold.';
    /** Causes that the plugin finds itself. The service words all the others. */
    private const OWN_CAUSES = [
        'unreachable',
        'bad_answer',
        'bad_key',
        'file_missing',
        'moved',
        'no_room',
        'not_connected',
        'tenant_taken',
    ];

    /** OJS shows ##key## in a language that lacks a string. English serves better. */
    public static function fallBackToEnglish(): void
    {
        Hook::add('Locale::translate', static function (string $hook, array $args): bool {
            [, $key, $params, , $locale] = $args;
            if ($locale === 'en' || !str_starts_with($key, self::PREFIX)) {
                return Hook::CONTINUE;
            }
            $args[0] = Locale::get($key, $params, 'en');
            return Hook::ABORT;
        });
    }

    /** @param array<string, string|int|float|null> $params */
    public static function get(string $key, array $params = []): string
    {
        return __(self::PREFIX . $key, array_map(strval(...), $params));
    }

    /** @return array<string, string> Every string but the form's, with its {$fields} still to be filled */
    public static function forScripts(): array
    {
        $english = file_get_contents(__DIR__ . '/../locale/en/locale.po');
        preg_match_all('/^msgid "' . preg_quote(self::PREFIX) . '(?!setting\.|fault\.)(.+)"/m', $english, $found);
        return array_combine($found[1], array_map(self::get(...), $found[1]));
    }

    public static function cause(?string $code, ?string $message): ?string
    {
        return in_array($code, self::OWN_CAUSES, true) ? self::get("cause.$code") : $message;
    }
}
