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

namespace plagiarism_retold\local;

use Retold\Client\Setting;
use Retold\Client\Settings as service_settings;

defined('MOODLE_INTERNAL') || die();

require_once(__DIR__ . '/../../client/autoload.php');

/**
 * The site's defaults, their locks, and what holds in an assignment.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class settings {
    /**
     * Every setting: when students see their reports, then those of a collection.
     *
     * @return array<string, Setting>
     */
    public static function all(): array {
        $when = new Setting('choice', 'never', ['never', 'graded', 'closed', 'always']);
        return ['student_reports' => $when] + service_settings::all();
    }

    /**
     * The methods that the service offered when it was last asked.
     *
     * @return string[]
     */
    public static function methods(): array {
        $methods = get_config('plagiarism_retold', 'methods');
        return $methods ? explode(',', $methods) : service_settings::BASIC_METHODS;
    }

    /**
     * The site's defaults, by name.
     */
    public static function site(): array {
        $config = (array) get_config('plagiarism_retold');
        return self::valid($config) + array_map(fn(Setting $setting): mixed => $setting->default, self::all());
    }

    /**
     * The site's defaults that a teacher cannot override, by name.
     */
    public static function locked(): array {
        $names = explode(',', (string) get_config('plagiarism_retold', 'locked'));
        return array_intersect_key(self::site(), array_flip($names));
    }

    /**
     * What holds in an assignment with these overrides.
     */
    public static function with(array $overrides): array {
        $locked = self::locked();
        $values = array_replace(self::site(), self::valid($overrides), $locked);
        // A later change of the site's defaults can put an assignment's levels out of order. The locked one then wins.
        if ($values['review_from'] > $values['high_from']) {
            $values['review_from'] = $values['high_from'] = $locked['review_from'] ?? $values['high_from'];
        }
        return $values;
    }

    /**
     * Those of the given values that are settings and allowed, each in its proper type.
     */
    public static function valid(array $given): array {
        $values = [];
        foreach (array_intersect_key(self::all(), $given) as $name => $setting) {
            try {
                $values[$name] = $setting->parse($given[$name]);
            } catch (\DomainException) {
                continue;
            }
        }
        return $values;
    }

    /**
     * Stores values of the plugin's configuration, and logs those that change.
     */
    public static function store(array $values): void {
        foreach ($values as $name => $value) {
            $old = get_config('plagiarism_retold', $name);
            $new = (string) (is_bool($value) ? (int) $value : $value);
            if ($old !== $new) {
                add_to_config_log($name, $old === false ? null : $old, $new, 'plagiarism_retold');
                set_config($name, $new, 'plagiarism_retold');
            }
        }
    }
}
