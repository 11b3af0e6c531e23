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

use Retold\Client\Request;
use Retold\Client\Response;
use Retold\Client\ServiceError;
use Retold\Client\Transport;

/**
 * Sends the client's calls through Moodle's curl, so that the site's proxy and certificates apply.
 *
 * @package    plagiarism_retold
 * @copyright  2027 The Retold contributors
 * @license    https://www.gnu.org/copyleft/gpl.html GNU GPL v3 or later
 */
final class curl_transport implements Transport {
    /**
     * Makes a transport that reaches this address and no other.
     */
    public function __construct(
        /** @var string The service's address. */
        private readonly string $address,
    ) {
    }

    #[\Override]
    public function send(Request $request): Response {
        global $CFG;
        require_once($CFG->libdir . '/filelib.php');

        $curl = new \curl(['securityhelper' => new service_only($this->address)]);
        foreach ($request->headers as $name => $value) {
            $curl->setHeader("$name: $value");
        }
        $options = [
            'CURLOPT_CUSTOMREQUEST' => $request->method,
            'CURLOPT_CONNECTTIMEOUT' => Request::CONNECT_SECONDS,
            'CURLOPT_TIMEOUT' => $request->seconds,
            'CURLOPT_SSL_VERIFYPEER' => 1,
            'CURLOPT_FOLLOWLOCATION' => 0,
        ];
        $payload = $request->file === null
            ? $request->body
            : $request->fields + ['file' => new \CURLFile($request->file, 'application/octet-stream', $request->filename)];
        $body = $payload === null ? $curl->get($request->url, [], $options) : $curl->post($request->url, $payload, $options);

        // A blocked address has no error number, and no status either.
        $info = $curl->get_info();
        if ($curl->get_errno() || empty($info['http_code'])) {
            throw ServiceError::unreachable((string) $curl->error);
        }
        return new Response($info['http_code'], (string) $info['content_type'], $body);
    }
}
