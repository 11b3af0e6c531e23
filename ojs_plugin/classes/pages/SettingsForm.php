<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\pages;

use APP\facades\Repo;
use APP\plugins\generic\retold\classes\Choices;
use APP\plugins\generic\retold\classes\Journal;
use APP\plugins\generic\retold\classes\Words;
use PKP\components\forms\FieldHTML;
use PKP\components\forms\FieldOptions;
use PKP\components\forms\FieldText;
use PKP\components\forms\FormComponent;
use PKP\db\DAORegistry;
use Retold\Client\Setting;
use Retold\Client\Settings;

/** The manager's form. OJS shows its labels and descriptions as HTML. */
final class SettingsForm extends FormComponent
{
    private const GROUPS = [
        'connection' => [],
        'screening' => [],
        'levels' => ['review_from', 'high_from'],
        'counting' => ['shortest_match', 'count_quotations', 'count_bibliography', 'count_self_reuse'],
        'method' => [],
        'archive' => ['compare_with', 'join_archive', 'keep_days'],
    ];
    private const DLPDM_ONLY = ['document_threshold', 'sentence_threshold'];

    public function __construct(private readonly Journal $journal)
    {
        parent::__construct('retold', 'POST', Endpoint::address(ManagerEndpoint::PAGE, 'save'), []);
        foreach (array_keys(self::GROUPS) as $id) {
            $this->addGroup(['id' => $id, 'label' => Words::get("group.$id")]);
        }
        $this->addConnection();
        $choices = $journal->choices();
        $sections = self::sections($journal);
        $this->addOptions('when', 'screening', 'radio', self::worded('when', Choices::MOMENTS), $choices->when);
        $this->addOptions(
            'genres',
            'screening',
            'checkbox',
            self::genres($journal),
            $choices->checkedGenres($journal->id),
        );
        $this->addOptions(
            'sections',
            'screening',
            'checkbox',
            $sections,
            array_values(array_diff(array_keys($sections), $choices->skippedSections)),
        );
        $this->addSwitch('share', 'archive', $choices->share);
        foreach ($choices->settings() as $name => $value) {
            $this->addSetting($name, Settings::all()[$name], $value);
        }
    }

    /** @return array<int, string> */
    public static function genres(Journal $journal): array
    {
        $genres = collect(DAORegistry::getDAO('GenreDAO')->getByDependenceAndContextId(false, $journal->id)->toArray());
        return $genres
            ->mapWithKeys(static fn (object $genre): array => [$genre->getId() => (string) $genre->getLocalizedName()])
            ->all();
    }

    /** @return array<int, string> */
    public static function sections(Journal $journal): array
    {
        $sections = Repo::section()
            ->getCollector()
            ->filterByContextIds([$journal->id])
            ->getMany();
        return $sections
            ->mapWithKeys(
                static fn (object $section): array => [$section->getId() => (string) $section->getLocalizedTitle()],
            )
            ->all();
    }

    /** @return list<string> Those that the service offered when it was last asked, and the one in use */
    public static function methods(Journal $journal): array
    {
        $offered = [
            ...json_decode($journal->row->methods ?? 'null') ?? Settings::BASIC_METHODS,
            $journal->choices()->settings()['method'],
        ];
        return array_values(array_intersect(Settings::all()['method']->choices, $offered));
    }

    private function addConnection(): void
    {
        $fixed = static fn (string $name): FieldHTML => new FieldHTML($name, [
            ...self::about($name, 'connection'),
            'description' => Words::get('setting.fixed'),
            'isInert' => true,
        ]);
        $this->addField(
            Journal::siteAddress() !== ''
                ? $fixed('address')
                : new FieldText('address', [
                    ...self::about('address', 'connection'),
                    'size' => 'large',
                    'value' => $this->journal->address(),
                ]),
        );
        $this->addField(
            $this->journal->hasSiteKey()
                ? $fixed('key')
                : new FieldText('key', [
                    ...self::about('key', 'connection'),
                    ...$this->journal->row->encrypted_key === null
                        ? []
                        : ['description' => Words::get('setting.key.stored')],
                    'size' => 'large',
                    'value' => '',
                ]),
        );
    }

    private function addSetting(string $name, Setting $setting, mixed $value): void
    {
        $group =
            collect(self::GROUPS)->search(static fn (array $names): bool => in_array($name, $names, true)) ?: 'method';
        $choices = $name === 'method' ? self::methods($this->journal) : $setting->choices;
        match ($setting->type) {
            'choice' => $this->addOptions($name, $group, 'radio', self::worded($name, $choices), $value),
            'boolean' => $this->addSwitch($name, $group, $value),
            default => $this->addField(
                new FieldText($name, [
                    ...self::about($name, $group),
                    'size' => $setting->type === 'text' ? 'normal' : 'small',
                    'value' => (string) Settings::shown($name, $value),
                    'showWhen' => in_array($name, self::DLPDM_ONLY, true) ? ['method', 'dlpdm'] : null,
                ]),
            ),
        };
    }

    private function addSwitch(string $name, string $group, bool $value): void
    {
        $option = ['value' => true, 'label' => Words::get("setting.$name.help")];
        $this->addField(
            new FieldOptions($name, [
                ...self::about($name, $group),
                'description' => null,
                'options' => [$option],
                'value' => $value,
            ]),
        );
    }

    /** @param array<int|string, string> $labels */
    private function addOptions(string $name, string $group, string $type, array $labels, mixed $value): void
    {
        $option = static fn (int|string $value, string $label): array => [
            'value' => $value,
            'label' => htmlspecialchars($label),
        ];
        $options = array_map($option, array_keys($labels), $labels);
        $this->addField(
            new FieldOptions($name, [
                ...self::about($name, $group),
                'type' => $type,
                'options' => $options,
                'value' => $value,
            ]),
        );
    }

    /** @return array<string, string> */
    private static function about(string $name, string $group): array
    {
        return [
            'label' => Words::get("setting.$name"),
            'description' => Words::get("setting.$name.help"),
            'groupId' => $group,
        ];
    }

    /**
     * @param list<string> $choices
     * @return array<string, string>
     */
    private static function worded(string $name, array $choices): array
    {
        return array_combine(
            $choices,
            array_map(static fn (string $choice): string => Words::get("setting.$name.$choice"), $choices),
        );
    }
}
