<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\pages;

use APP\plugins\generic\retold\classes\Choices;
use APP\plugins\generic\retold\classes\Journal;
use APP\plugins\generic\retold\classes\Words;
use Retold\Client\Client;
use Retold\Client\Settings;

/** What a manager entered in the settings form. */
final class SettingsEntry
{
    /** @param array<string, mixed> $given */
    public function __construct(private readonly Journal $journal, private readonly array $given) {}

    /** @return array<string, list<string>> By field, as OJS's forms show them */
    public function faults(): array
    {
        $faults = $this->connectionFaults();
        foreach (Settings::faults(Settings::fromPercentages($this->given)) as $name => $fault) {
            $setting = Settings::all()[$name];
            $kind = $fault === Settings::OUT_OF_ORDER ? $fault : ($setting->aboveMinimum ? 'above' : $setting->type);
            $range = ['minimum' => $setting->minimum, 'maximum' => Settings::shown($name, $setting->maximum)];
            $faults[$name] = Words::get("fault.$kind", $range);
        }
        foreach (['when' => Choices::MOMENTS, 'method' => SettingsForm::methods($this->journal)] as $name => $allowed) {
            if (!in_array($this->text($name), $allowed, true)) {
                $faults[$name] = Words::get('fault.choice');
            }
        }
        return array_map(static fn (string $fault): array => [$fault], $faults);
    }

    public function store(): void
    {
        if ($this->text('key') !== '' && !$this->journal->hasSiteKey()) {
            $this->journal->setConnection($this->address(), $this->text('key'));
        } elseif ($this->address() !== $this->journal->address()) {
            $this->journal->setConnection($this->address(), null);
        }
        $choices = new Choices(
            when: $this->text('when'),
            genres: array_values(
                array_intersect(array_keys(SettingsForm::genres($this->journal)), $this->ids('genres')),
            ),
            skippedSections: array_values(
                array_diff(array_keys(SettingsForm::sections($this->journal)), $this->ids('sections')),
            ),
            share: filter_var($this->text('share'), FILTER_VALIDATE_BOOL),
            settings: Settings::parse(Settings::fromPercentages($this->given)),
        );
        $this->journal->update(['choices' => $choices->toJson()]);
    }

    /** @return array<string, string> */
    private function connectionFaults(): array
    {
        [$address, $key] = [$this->address(), $this->text('key')];
        if (Journal::siteAddress() === '' && ($address !== '' || $key !== '') && !Client::isAddress($address)) {
            return ['address' => Words::get('fault.address')];
        }
        if ($key !== '' && !Client::isKey($key)) {
            return ['key' => Words::get('fault.key')];
        }
        // Or a manager who never knew the key could have it sent to an address of their own.
        $moved = $address !== '' && $address !== $this->journal->address();
        return $moved && $key === '' ? ['key' => Words::get('fault.keyAgain')] : [];
    }

    private function address(): string
    {
        return Journal::siteAddress() ?: rtrim($this->text('address'), '/');
    }

    private function text(string $name): string
    {
        return is_string($this->given[$name] ?? null) ? trim($this->given[$name]) : '';
    }

    /** @return list<int> */
    private function ids(string $name): array
    {
        return array_map(intval(...), (array) ($this->given[$name] ?? []));
    }
}
