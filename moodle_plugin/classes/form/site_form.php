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

use plagiarism_retold\local\connection;
use plagiarism_retold\local\settings;
use Retold\Client\Client;

defined('MOODLE_INTERNAL') || die();

require_once($CFG->libdir . '/formslib.php');

/**
 * The administrator's form: the connection, and the site's defaults with their locks.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class site_form extends \moodleform {
    #[\Override]
    protected function definition(): void {
        $form = $this->_form;
        $config = get_config('plagiarism_retold');

        $form->addElement('header', 'connection', get_string('connection', 'plagiarism_retold'));
        $this->add('advcheckbox', 'enabled', $config->enabled ?? 0);
        $this->add('text', 'address', connection::address(), ['size' => 50]);
        $form->setType('address', PARAM_RAW_TRIMMED);
        $hint = connection::has_key() ? get_string('keykept', 'plagiarism_retold') : '';
        $this->add('password', 'key', '', ['size' => 50, 'placeholder' => $hint, 'autocomplete' => 'new-password']);
        $form->setType('key', PARAM_RAW_TRIMMED);

        $form->addElement('header', 'defaults', get_string('defaults', 'plagiarism_retold'));
        $form->setExpanded('defaults');
        $form->addElement('static', 'about', '', get_string('defaults:about', 'plagiarism_retold'));
        $this->add('advcheckbox', 'innew', $config->innew ?? 0);
        $locked = settings::locked();
        foreach (settings::site() as $name => $value) {
            $label = get_string("setting:$name", 'plagiarism_retold');
            $form->addGroup([
                setting_fields::create($form, $name, $value),
                $form->createElement('advcheckbox', "lock_$name", get_string('locked', 'plagiarism_retold')),
            ], "group_$name", $label, ' ', false);
            $form->setDefault("lock_$name", (int) array_key_exists($name, $locked));
            $form->addElement('static', "about_$name", '', self::small("setting:{$name}_help"));
        }
        $this->add('textarea', 'disclosure', $config->disclosure ?? '', [
            'rows' => 4,
            'cols' => 60,
            'placeholder' => get_string('disclosure:text', 'plagiarism_retold'),
        ]);
        $form->setType('disclosure', PARAM_CLEANHTML);
        $this->add_action_buttons(false);
    }

    #[\Override]
    public function definition_after_data(): void {
        // A form that comes back with an error would otherwise hold the key that was typed.
        $this->_form->getElement('key')->setValue('');
    }

    #[\Override]
    public function validation($data, $files): array {
        $errors = [];
        foreach (setting_fields::errors(setting_fields::given($data)) as $name => $error) {
            $errors["group_$name"] = $error;
        }
        if ($data['address'] === '' ? $data['enabled'] : !Client::isAddress($data['address'])) {
            $errors['address'] = get_string('error:address', 'plagiarism_retold');
        }
        // The stored key is never sent to a new address.
        $kept = $data['address'] === '' || ($data['address'] === connection::address() && connection::has_key());
        if ($data['key'] === '' ? !$kept : !Client::isKey($data['key'])) {
            $errors['key'] = get_string('error:key', 'plagiarism_retold');
        } else if ($errors && $data['key'] !== '') {
            $errors['key'] = get_string('error:keyagain', 'plagiarism_retold');
        }
        return $errors;
    }

    /**
     * Stores what was entered.
     */
    public function save(\stdClass $data): void {
        if ($data->key !== '' || $data->address !== connection::address()) {
            connection::save($data->address, $data->key);
        }
        $locked = array_filter(array_keys(settings::all()), fn(string $name): bool => !empty($data->{"lock_$name"}));
        settings::store(settings::valid(setting_fields::given((array) $data)) + [
            'enabled' => $data->enabled,
            'innew' => $data->innew,
            'disclosure' => $data->disclosure,
            'locked' => implode(',', $locked),
        ]);
    }

    /**
     * Adds a field, with its explanation below it.
     */
    private function add(string $type, string $name, mixed $default, ?array $attributes = null): void {
        $this->_form->addElement($type, $name, get_string("site:$name", 'plagiarism_retold'), $attributes);
        $this->_form->setDefault($name, $default);
        $this->_form->addElement('static', "about_$name", '', self::small("site:{$name}_help"));
    }

    /**
     * An explanation.
     */
    private static function small(string $key): string {
        return \html_writer::span(get_string($key, 'plagiarism_retold'), 'plagiarism-retold-about');
    }
}
