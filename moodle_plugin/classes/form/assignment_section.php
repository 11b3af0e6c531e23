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

use plagiarism_retold\local\collection;
use plagiarism_retold\local\connection;
use plagiarism_retold\local\content;
use plagiarism_retold\local\intake;
use plagiarism_retold\local\settings;

/**
 * Retold's part of an assignment's form.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class assignment_section {
    /** @var string[] The settings that show without "Show more". */
    private const EVERYDAY = ['student_reports', 'sensitivity', 'review_from', 'high_from'];
    /** @var array The options of both file areas. */
    private const FILES = ['subdirs' => 0];

    /**
     * Adds the fields.
     */
    public static function add(\moodleform_mod $wrapper, \MoodleQuickForm $form): void {
        if (!$wrapper instanceof \mod_assign_mod_form || !self::may_configure($wrapper->get_context())) {
            return;
        }
        $cm = $wrapper->get_coursemodule();
        $collection = $cm ? collection::find($cm->id) : null;

        $form->addElement('header', 'retold', get_string('section', 'plagiarism_retold'));
        $form->addElement('selectyesno', 'retold_enabled', get_string('use', 'plagiarism_retold'));
        $form->addHelpButton('retold_enabled', 'use', 'plagiarism_retold');
        $form->setDefault('retold_enabled', (int) ($cm ? $collection?->row->enabled : get_config('plagiarism_retold', 'innew')));

        $values = $collection?->settings() ?? settings::with([]);
        $everyday = array_intersect_key($values, array_flip(self::EVERYDAY));
        self::add_settings($form, $everyday, false);
        foreach (content::AREAS as $area) {
            $field = "retold_{$area}_files";
            $draftid = file_get_submitted_draft_itemid($field);
            file_prepare_draft_area($draftid, $cm ? $wrapper->get_context()->id : null, 'plagiarism_retold', $area, 0, self::FILES);
            $form->addElement('filemanager', $field, get_string("files:$area", 'plagiarism_retold'), null, self::FILES);
            $form->addHelpButton($field, "files:$area", 'plagiarism_retold');
            $form->setDefault($field, $draftid);
            $form->hideIf($field, 'retold_enabled', 'eq', 0);
        }
        self::add_settings($form, array_diff_key($values, $everyday), true);
    }

    /**
     * The errors, by field.
     */
    public static function errors(array $data): array {
        $errors = [];
        if (!empty($data['retold_enabled'])) {
            foreach (setting_fields::errors(setting_fields::given($data), settings::locked()) as $name => $error) {
                $errors["retold_$name"] = $error;
            }
        }
        return $errors;
    }

    /**
     * Saves the fields. It also runs for an assignment that was saved without them, whose description may have changed.
     */
    public static function save(\stdClass $data): void {
        if ($data->modulename !== 'assign') {
            return;
        }
        $context = \context_module::instance($data->coursemodule);
        $collection = collection::find($data->coursemodule);
        if (isset($data->retold_enabled) && self::may_configure($context)) {
            if ($data->retold_enabled) {
                $collection = collection::save($data->coursemodule, true, self::overrides((array) $data, $collection));
                self::save_files((array) $data, $context);
            } else {
                $collection?->update(['enabled' => 0]);
            }
        } else if (!empty($data->add) && connection::is_on() && get_config('plagiarism_retold', 'innew')) {
            $collection = collection::save($data->coursemodule, true, []);
        }
        if ($collection) {
            intake::follow_materials($collection);
        }
    }

    /**
     * Adds a field for each of these settings, or its value if it is locked.
     */
    private static function add_settings(\MoodleQuickForm $form, array $values, bool $advanced): void {
        $locked = settings::locked();
        foreach ($values as $name => $value) {
            $field = "retold_$name";
            if (array_key_exists($name, $locked)) {
                $text = get_string('lockedat', 'plagiarism_retold', s(setting_fields::describe($name, $value)));
                $form->addElement('static', $field, get_string("setting:$name", 'plagiarism_retold'), $text);
            } else {
                $form->addElement(setting_fields::create($form, $name, $value));
            }
            $form->addHelpButton($field, "setting:$name", 'plagiarism_retold');
            $form->setAdvanced($field, $advanced);
            $form->hideIf($field, 'retold_enabled', 'eq', 0);
            if (in_array($name, setting_fields::OF_DLPDM) && !isset($locked['method'])) {
                $form->hideIf($field, 'retold_method', 'neq', 'dlpdm');
            }
        }
    }

    /**
     * Whether the current user is shown the fields.
     */
    private static function may_configure(\context $context): bool {
        return connection::is_on() && has_capability('plagiarism/retold:configure', $context);
    }

    /**
     * The values that differ from the site's. The others go on following the site.
     */
    private static function overrides(array $data, ?collection $collection): array {
        $site = settings::site();
        $given = array_diff_key(settings::valid(setting_fields::given($data)), settings::locked());
        $differs = fn(mixed $value, string $name): bool => $value !== $site[$name];
        return array_filter($given, $differs, ARRAY_FILTER_USE_BOTH) + array_diff_key($collection?->overrides() ?? [], $given);
    }

    /**
     * Saves the sources and templates.
     */
    private static function save_files(array $data, \context $context): void {
        foreach (content::AREAS as $area) {
            if ($draftid = $data["retold_{$area}_files"] ?? 0) {
                file_save_draft_area_files($draftid, $context->id, 'plagiarism_retold', $area, 0, self::FILES);
            }
        }
    }
}
