<?php

declare(strict_types=1);

namespace Retold\Client;

/** The host's own HTTP client, so that its proxy and its certificates apply. */
interface Transport
{
    /**
     * Returns the answer whatever its status. Verifies TLS, keeps to the request's time limits and follows no redirect.
     *
     * @throws ServiceError from ServiceError::unreachable(), if no whole answer came
     */
    public function send(Request $request): Response;
}
