<?php

declare(strict_types=1);

namespace Retold\Client;

/** One setting of a collection: its default, and what it may be. */
final class Setting
{
    /**
     * @param 'choice'|'number'|'integer'|'boolean'|'text' $type
     * @param list<string> $choices
     * @param bool $aboveMinimum The minimum itself is not allowed
     * @param ?int $maximum For text, its length
     */
    public function __construct(
        public readonly string $type,
        public readonly string|int|float|bool|null $default,
        public readonly array $choices = [],
        public readonly int|float|null $minimum = null,
        public readonly bool $aboveMinimum = false,
        public readonly ?int $maximum = null,
        public readonly ?string $pattern = null,
    ) {}

    /**
     * The value as the service takes it, from a form's text or from a stored value. A decimal comma is understood.
     * A setting whose default is null may be empty.
     *
     * @throws \DomainException if it is not allowed
     */
    public function parse(mixed $given): string|int|float|bool|null
    {
        $text = is_scalar($given ?? '') ? trim((string) $given) : throw new \DomainException();
        if ($text === '' && $this->default === null) {
            return null;
        }
        $value = match ($this->type) {
            'choice' => in_array($text, $this->choices, true) ? $text : null,
            'boolean' => filter_var($text, FILTER_VALIDATE_BOOL, FILTER_NULL_ON_FAILURE),
            'integer' => $this->inRange(filter_var($text, FILTER_VALIDATE_INT)),
            'number' => $this->inRange(filter_var(strtr($text, ',', '.'), FILTER_VALIDATE_FLOAT)),
            'text' => strlen($text) <= $this->maximum && preg_match("/$this->pattern/D", $text) ? $text : null,
        };
        return $value ?? throw new \DomainException();
    }

    private function inRange(int|float|false $number): int|float|null
    {
        $low = $number === false || ($this->aboveMinimum ? $number <= $this->minimum : $number < $this->minimum);
        return $low || $number > $this->maximum ? null : $number;
    }
}
