<?php
// This file is part of Moodle - https://moodle.org/
//
// Moodle is free software: you can redistribute it and/or modify
// it under the terms of the GNU General Public License as published by
// the Free Software Foundation, either version 3 of the License, or
// (at your option) any later version.
//
// Moodle is distributed in the hope that it will be useful,
// but WITHOUT ANY WARRANTY; without even the implied warranty of
// MERCHANTABILITY or FITNESS FOR A PARTICULAR PURPOSE.  See the
// GNU General Public License for more details.
//
// You should have received a copy of the GNU General Public License
// along with Moodle.  If not, see <https://www.gnu.org/licenses/>.

namespace plagiarism_retold\form;

use plagiarism_retold\local\settings;
use Retold\Client\Settings as service_settings;

/**
 * The settings as fields of a form, for the site and for an assignment alike.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class setting_fields {
    /** @var string[] Settings that only the method dlpdm has. */
    public const OF_DLPDM = ['document_threshold', 'sentence_threshold'];

    /**
     * The field of a setting, with this value as its default.
     */
    public static function create(\MoodleQuickForm $form, string $name, mixed $value): \HTML_QuickForm_element {
        $label = get_string("setting:$name", 'plagiarism_retold');
        $form->setDefault("retold_$name", self::shown($name, $value));
        if ($choices = self::choices($name)) {
            return $form->createElement('select', "retold_$name", $label, $choices);
        }
        $form->setType("retold_$name", PARAM_RAW_TRIMMED);
        return $form->createElement('text', "retold_$name", $label, ['size' => 10]);
    }

    /**
     * A value in words.
     */
    public static function describe(string $name, mixed $value): string {
        $shown = self::shown($name, $value);
        return $shown === '' ? get_string('none') : self::choices($name)[$shown] ?? $shown;
    }

    /**
     * What a form's data holds of the settings, not yet checked.
     */
    public static function given(array $data): array {
        $given = [];
        foreach (array_keys(settings::all()) as $name) {
            if (isset($data["retold_$name"])) {
                $given[$name] = $data["retold_$name"];
            }
        }
        return service_settings::fromPercentages($given);
    }

    /**
     * What is wrong with these values, by setting.
     */
    public static function errors(array $given, array $locked = []): array {
        $errors = [];
        $values = $locked + $given + settings::site();
        foreach (service_settings::faults($values) as $name => $fault) {
            if ($fault === service_settings::OUT_OF_ORDER) {
                $errors[isset($locked[$name]) ? 'high_from' : $name] = get_string('error:order', 'plagiarism_retold');
                continue;
            }
            $setting = settings::all()[$name];
            $range = ['from' => self::shown($name, $setting->minimum), 'to' => self::shown($name, $setting->maximum)];
            $kind = $setting->aboveMinimum ? 'above' : $setting->type;
            $errors[$name] = get_string("error:$kind", 'plagiarism_retold', $range);
        }
        return $errors;
    }

    /**
     * A value as its field holds it.
     */
    private static function shown(string $name, mixed $value): string {
        $value = service_settings::shown($name, $value);
        return is_float($value) ? format_float($value, -1) : (string) (is_bool($value) ? (int) $value : $value);
    }

    /**
     * The choices of a setting, by value. One that is typed has none.
     */
    private static function choices(string $name): array {
        $setting = settings::all()[$name];
        $choices = $setting->type === 'boolean' ? [get_string('no'), get_string('yes')] : [];
        foreach ($name === 'method' ? array_intersect($setting->choices, settings::methods()) : $setting->choices as $choice) {
            $choices[$choice] = get_string("choice:$choice", 'plagiarism_retold');
        }
        return $choices;
    }
}
