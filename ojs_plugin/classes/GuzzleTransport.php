<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes;

use APP\core\Application;
use GuzzleHttp\Exception\GuzzleException;
use GuzzleHttp\Psr7\Utils;
use PKP\config\Config;
use Retold\Client\Request;
use Retold\Client\Response;
use Retold\Client\ServiceError;
use Retold\Client\Transport;

/** Calls the service with OJS's own HTTP client. */
final class GuzzleTransport implements Transport
{
    public function send(Request $request): Response
    {
        $options = [
            'headers' => $request->headers,
            'timeout' => $request->seconds,
            'connect_timeout' => Request::CONNECT_SECONDS,
            'allow_redirects' => false,
            'http_errors' => false,
            'expect' => false,
        ];
        if (!self::usesProxy($request->url)) {
            $options['proxy'] = '';
        }
        if ($request->file === null) {
            $options['body'] = $request->body;
        } else {
            foreach ($request->fields as $name => $value) {
                $options['multipart'][] = ['name' => $name, 'contents' => $value];
            }
            $file = Utils::tryFopen($request->file, 'rb');
            $options['multipart'][] = ['name' => 'file', 'contents' => $file, 'filename' => $request->filename];
        }
        try {
            $answer = Application::get()->getHttpClient()->request($request->method, $request->url, $options);
        } catch (GuzzleException | \InvalidArgumentException $error) {
            throw ServiceError::unreachable($error->getMessage());
        }
        return new Response(
            $answer->getStatusCode(),
            $answer->getHeaderLine('Content-Type'),
            (string) $answer->getBody(),
        );
    }

    /** To a proxy, this machine's own address means another machine. */
    private static function usesProxy(string $url): bool
    {
        $local = preg_match('/^(localhost|127(\.\d+){3}|\[::1\])$/iD', (string) parse_url($url, PHP_URL_HOST));
        return !$local && Config::getVar('retold', 'use_proxy', true);
    }
}
