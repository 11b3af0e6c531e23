<?php

declare(strict_types=1);

namespace Retold\Client;

/** The settings of a collection. They are repeated here so that a form works while the service is down. */
final class Settings
{
    /** Not what its Setting allows. */
    public const INVALID = 'invalid';
    /** review_from is above high_from. */
    public const OUT_OF_ORDER = 'out_of_order';
    /** What every service offers. Only info() says whether it offers more. */
    public const BASIC_METHODS = ['passages', 'dlpdm'];
    /** Shares that people enter in per cent, since that is how they see scores. */
    public const PERCENTAGES = ['review_from', 'high_from'];

    /** @return array<string, Setting> In the order for a form */
    public static function all(): array
    {
        return [
            'method' => new Setting('choice', 'passages', [...self::BASIC_METHODS, 'ensemble']),
            'sensitivity' => new Setting('choice', 'balanced', ['cautious', 'balanced', 'keen']),
            'document_threshold' => new Setting('number', 0.69, minimum: 0, maximum: 1),
            'sentence_threshold' => new Setting('number', 0.655, minimum: 0.55, maximum: 1),
            'review_from' => new Setting('number', 0.1, minimum: 0, aboveMinimum: true, maximum: 1),
            'high_from' => new Setting('number', 0.3, minimum: 0, aboveMinimum: true, maximum: 1),
            'shortest_match' => new Setting('integer', 12, minimum: 8, maximum: 500),
            'count_quotations' => new Setting('boolean', false),
            'count_bibliography' => new Setting('boolean', false),
            'count_self_reuse' => new Setting('boolean', false),
            'compare_with' => new Setting('choice', 'archive', ['collection', 'archive']),
            'join_archive' => new Setting('boolean', true),
            'keep_days' => new Setting('integer', null, minimum: 1, maximum: 36500),
            'scan_languages' => new Setting(
                'text',
                'eng',
                maximum: 100,
                pattern: '^[a-z]{3}(_[a-z]+)*(\+[a-z]{3}(_[a-z]+)*)*$',
            ),
        ];
    }

    /** @return array<string, string|int|float|bool|null> */
    public static function defaults(): array
    {
        return array_map(static fn (Setting $setting) => $setting->default, self::all());
    }

    /**
     * @param array<string, mixed> $form With PERCENTAGES in per cent
     * @return array<string, mixed> With them as shares. What is no number is left for faults() to find.
     */
    public static function fromPercentages(array $form): array
    {
        foreach (array_intersect_key($form, array_flip(self::PERCENTAGES)) as $name => $text) {
            $number = is_scalar($text) ? trim(strtr((string) $text, ',%', '. ')) : null;
            $form[$name] = is_numeric($number) ? round($number / 100, 6) : $text;
        }
        return $form;
    }

    /** A setting's value, or an end of its range, as a form shows it. */
    public static function shown(string $name, mixed $value): mixed
    {
        return in_array($name, self::PERCENTAGES, true) ? round($value * 100, 4) : $value;
    }

    /**
     * @param array<string, mixed> $given A setting that is left out takes its default. Other keys are ignored.
     * @return array<string, self::INVALID|self::OUT_OF_ORDER> What is wrong, by setting
     */
    public static function faults(array $given): array
    {
        return self::read($given)[1];
    }

    /**
     * @param array<string, mixed> $given As for faults()
     * @return array<string, string|int|float|bool|null> Every setting, as the service takes it
     * @throws \DomainException if there is a fault
     */
    public static function parse(array $given): array
    {
        [$values, $faults] = self::read($given);
        return $faults ? throw new \DomainException('Not allowed: ' . implode(', ', array_keys($faults))) : $values;
    }

    /**
     * @param array<string, mixed> $given
     * @return array{array<string, string|int|float|bool|null>, array<string, string>}
     */
    private static function read(array $given): array
    {
        $values = $faults = [];
        foreach (self::all() as $name => $setting) {
            try {
                $values[$name] = array_key_exists($name, $given) ? $setting->parse($given[$name]) : $setting->default;
            } catch (\DomainException) {
                $faults[$name] = self::INVALID;
            }
        }
        if (($values['review_from'] ?? 0) > ($values['high_from'] ?? 1)) {
            $faults['review_from'] = self::OUT_OF_ORDER;
        }
        return [$values, $faults];
    }
}
